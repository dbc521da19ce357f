"""The system of the LITL team at CLEF eHealth 2016, for French entities. docs/french.md describes it."""
