// The skip link moves the focus alone. As a link, it would add an entry with no state to the history.
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("main").focus();
});
