"""A made-up article in JATS. Nothing that it says is a finding."""

from pathlib import Path

BODY = """
<p>We studied malondialdehyde (MDA) and NH<sub>4</sub>HCO<sub>3</sub>.</p>
<sec><title>Materials and Methods</title><sec><title>Dosing results</title>
  <p>Rats got cisplatin<sup><xref ref-type="bibr" rid="r1">12</xref>,<xref ref-type="bibr"
  rid="r2">13</xref></sup>,
     curcumin<xref ref-type="bibr" rid="r1">3</xref>, metformin<sup>4,5</sup> and Ca<sup>2+</sup>.
     <fig><label>Figure 1</label><caption><title>Levels of MDA.</title><p>With
     &alpha;-tocopherol.</p></caption></fig>
     They also got QZX daily.</p></sec></sec>
<sec sec-type="results"><title>What we saw</title><p>Piroxicam caused acute kidney injury. QZX reduced
pain.</p>
  <table-wrap><label>Table 1</label><table><tr><td>sodium</td><td>chloride<xref
  ref-type="table-fn">a</xref></td></tr></table>
  </table-wrap></sec>"""
BACK = """<back><ack><p>We thank the dopamine club.</p></ack>
<glossary><def-list><def-item><term>QZX</term><def><p>paracetamol</p></def></def-item></def-list></glossary>
<ref-list><ref><article-title>Rhodium.</article-title></ref><ref-list><ref>Cobalt.</ref></ref-list></ref-list></back>
<sub-article><front-stub/><body><p>The reviewer likes copper.</p></body></sub-article>"""


def article(pmc, pmid=None, body=BODY, title="Aspirin in rats.", attributes=""):
    ids = f'<article-id pub-id-type="pmcid">PMC{pmc}</article-id>'
    ids += f'<article-id pub-id-type="pmid">{pmid}</article-id>' if pmid else ""
    return f"""<article {attributes} xmlns:xlink="http://www.w3.org/1999/xlink"><front>
<journal-meta><journal-title>A Made-Up Journal</journal-title></journal-meta>
<article-meta>{ids}<title-group><article-title>{title}</article-title></title-group>
<pub-date pub-type="epub"><year>2020</year></pub-date>
<permissions><license xlink:href="https://creativecommons.org/licenses/by/4.0/"><p>Free.</p></license></permissions>
<abstract abstract-type="summary"><p>In short, ibuprofen.</p></abstract>
<abstract><sec><title>Aim</title><p>We gave aspirin and cisplatin.</p></sec></abstract>
</article-meta></front><body>{body}</body>{BACK}</article>"""


def write_article(path, *values, **named):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(article(*values, **named))
    return path
