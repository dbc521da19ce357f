"""The LITL team's system for French entities at CLEF eHealth 2016. See docs/methods/french.md."""
