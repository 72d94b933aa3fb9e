"""Mathematics as MathML, which browsers typeset with no script and no download."""
