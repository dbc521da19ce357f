"""The fast way through NLM's usual XML. It declines all else, and `xml_reader` is its reference."""
