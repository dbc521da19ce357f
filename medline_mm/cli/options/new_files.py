"""Writing files that a person will fill in."""

from medline_mm.support.errors import InputError


def write_new(output: str, files: dict[str, bytes]) -> None:
    from medline_mm.store.folder import Folder

    folder = Folder(output)
    if folder.filesystem.get_file_info(folder.root).is_file:
        raise InputError(f"{output}: is a file; give a folder as --output")
    for name, content in files.items():
        # The page counts too: the verdicts that a browser keeps can be reached only through it.
        if folder.exists(name) and folder.read_bytes(name) != content:
            raise InputError(f"{output}/{name}: is there already and may hold verdicts; give a new --output")
    for name, content in files.items():
        if not folder.exists(name):
            folder.write_bytes(name, content)
