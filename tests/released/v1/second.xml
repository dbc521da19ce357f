<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID Version="1">2</PMID><Article><Journal><JournalIssue><PubDate><Year>2001</Year></PubDate></JournalIssue></Journal><ArticleTitle>Methotrexate and chloroquine.</ArticleTitle><Abstract><AbstractText>Levels of 5-hydroxy-tryptamine (5-HT) rose.</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID Version="1">5</PMID><Article><Journal><JournalIssue><PubDate><Year>2003</Year></PubDate></JournalIssue></Journal><ArticleTitle>γ-Aminobutyric acid.</ArticleTitle><Abstract><AbstractText>We measured γ-aminobutyric acid (GABA) and chloroquine.</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>
<DeleteCitation><PMID Version="1">4</PMID></DeleteCitation>
</PubmedArticleSet>