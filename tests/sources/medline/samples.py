"""Made-up MEDLINE XML."""

MATH = '<mml:math xmlns:mml="http://www.w3.org/1998/Math/MathML"'


def article(pmid=1, inside="", citation="", data="", date="<Year>2001</Year>", version=' Version="1"'):
    return (
        f"<PubmedArticle><MedlineCitation><PMID{version}>{pmid}</PMID><Article><Journal><JournalIssue>"
        f"<PubDate>{date}</PubDate></JournalIssue><Title>Made-up Letters</Title></Journal>{inside}</Article>"
        f"{citation}</MedlineCitation><PubmedData>{data}</PubmedData></PubmedArticle>\n"
    )


def abstract(*sections, tag="Abstract", attributes=""):
    texts = "".join(f"<AbstractText>{section}</AbstractText>" for section in sections)
    return f"<{tag}{attributes}>{texts}</{tag}>"


def article_set(*children, prolog='<?xml version="1.0" encoding="UTF-8"?>\n'):
    return f"{prolog}<PubmedArticleSet>\n{''.join(children)}</PubmedArticleSet>\n".encode()
