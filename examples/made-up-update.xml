<?xml version="1.0" encoding="UTF-8"?>
<!-- Made up, like made-up-citations.xml. It revises one of that file's citations, adds one and deletes one. -->
<PubmedArticleSet>
<PubmedArticle><MedlineCitation>
  <PMID Version="1">99000008</PMID>
  <Article>
    <Journal><JournalIssue><PubDate><Year>2024</Year></PubDate></JournalIssue><Title>Made-up examples</Title></Journal>
    <ArticleTitle>A made-up letter on hydroxychloroquine, with no abstract.</ArticleTitle>
    <Language>eng</Language>
  </Article>
</MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation>
  <PMID Version="1">99000009</PMID>
  <Article>
    <Journal><JournalIssue><PubDate><Year>2025</Year></PubDate></JournalIssue><Title>Made-up examples</Title></Journal>
    <ArticleTitle>Serotonin in an invented garden snail.</ArticleTitle>
    <Abstract>
      <AbstractText>Caffeine raised serotonin in snails that nobody has seen.</AbstractText>
    </Abstract>
    <Language>eng</Language>
  </Article>
</MedlineCitation></PubmedArticle>
<DeleteCitation>
  <PMID Version="1">99000004</PMID>
</DeleteCitation>
</PubmedArticleSet>
