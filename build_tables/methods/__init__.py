"""How a tree is found and proven: the searches of each method, and the writing of proofs."""
