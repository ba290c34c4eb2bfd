"""The least expectation of a payoff, given evidence, over a credal network, under strong independence.

It knows nothing of statements or events, and it alone needs numpy.

    tables       the network as arrays of vertices, and smaller networks that cover it
    ordering     orders of elimination
    elimination  variable elimination: an outer bound
    valuing      the value of one model
    lookahead    penalties that tighten it, and vertices that cannot win
    coupling     another outer bound, for distant evidence
    folding      smaller networks with the same range
    branching    closes the gap between the bound and the best model
"""
