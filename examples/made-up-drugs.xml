<?xml version="1.0" encoding="UTF-8"?>
<!-- Made up: these citations, their PMIDs and their findings are not real. -->
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID Version="1">99000101</PMID><Article>
  <Journal><JournalIssue><PubDate><Year>2001</Year></PubDate></JournalIssue><Title>Made-up examples</Title></Journal>
  <ArticleTitle>Ibuprofen-induced acute kidney injury in imaginary children.</ArticleTitle>
  <Abstract><AbstractText>Ibuprofen caused acute kidney injury (AKI) in patients who do not exist. AKI resolved when the drug was stopped. Paracetamol did not cause AKI.</AbstractText></Abstract>
</Article></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID Version="1">99000102</PMID><Article>
  <Journal><JournalIssue><PubDate><Year>2004</Year></PubDate></JournalIssue><Title>Made-up examples</Title></Journal>
  <ArticleTitle>Acute renal failure after Advil: a made-up case.</ArticleTitle>
  <Abstract><AbstractText>A woman took Advil for pain and developed acute renal failure.</AbstractText></Abstract>
</Article></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID Version="1">99000103</PMID><Article>
  <Journal><JournalIssue><PubDate><Year>2008</Year></PubDate></JournalIssue><Title>Made-up examples</Title></Journal>
  <ArticleTitle>NSAIDs relieve pain in a fictional trial.</ArticleTitle>
  <Abstract><AbstractText>Nonsteroidal anti-inflammatory drugs (NSAIDs) reduced pain in all patients. Aspirin inhibited PTGS2, and naproxen caused gastric ulcers.</AbstractText></Abstract>
</Article></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID Version="1">99000104</PMID><Article>
  <Journal><JournalIssue><PubDate><Year>2012</Year></PubDate></JournalIssue><Title>Made-up examples</Title></Journal>
  <ArticleTitle>Curcumin prevents cisplatin-induced acute kidney injury in invented rats.</ArticleTitle>
  <Abstract><AbstractText>Cisplatin caused acute kidney injury in rats and raised malondialdehyde (MDA). Curcumin lowered MDA and protected against acute kidney injury.</AbstractText></Abstract>
</Article></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID Version="1">99000105</PMID><Article>
  <Journal><JournalIssue><PubDate><Year>2015</Year></PubDate></JournalIssue><Title>Made-up examples</Title></Journal>
  <ArticleTitle>Imatinib inhibits ABL1 in a pretend leukemia.</ArticleTitle>
  <Abstract><AbstractText>Imatinib inhibited ABL1 in K562 cells, and Gleevec was effective against chronic myeloid leukemia in mice. The ABL1 mutation T315I conferred resistance to imatinib.</AbstractText></Abstract>
</Article></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID Version="1">99000106</PMID><Article>
  <Journal><JournalIssue><PubDate><Year>2018</Year></PubDate></JournalIssue><Title>Made-up examples</Title></Journal>
  <ArticleTitle>Cisplatin nephrotoxicity in patients with lung cancer who were never born.</ArticleTitle>
  <Abstract><AbstractText>Patients with lung cancer were treated with cisplatin. Cisplatin induced acute kidney injury in a third of them.</AbstractText></Abstract>
</Article></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID Version="1">99000107</PMID><Article>
  <Journal><JournalIssue><PubDate><Year>2021</Year></PubDate></JournalIssue><Title>Made-up examples</Title></Journal>
  <ArticleTitle>Acetaminophen and naproxen for pain, as nobody tested them.</ArticleTitle>
  <Abstract><AbstractText>Acetaminophen relieved pain. Naproxen also relieved pain, but it caused acute kidney injury.</AbstractText></Abstract>
</Article></MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID Version="1">99000108</PMID><Article>
  <Journal><JournalIssue><PubDate><Year>2024</Year></PubDate></JournalIssue><Title>Made-up examples</Title></Journal>
  <ArticleTitle>ZQ-4711, a novel ABL1 inhibitor that was made up for this example.</ArticleTitle>
  <Abstract><AbstractText>We synthesised 4-(3-chloro-4-fluoroanilino)-6-methoxyquinoline-3-carbonitrile (ZQ-4711). ZQ-4711 inhibited ABL1 p.Thr315Ile in K562 cells and suppressed chronic myeloid leukemia in mice.</AbstractText></Abstract>
</Article></MedlineCitation></PubmedArticle>
</PubmedArticleSet>
