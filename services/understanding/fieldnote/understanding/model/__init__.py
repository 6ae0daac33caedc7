"""A second reading, by a language model, of a turn that the classifiers are unsure of.

The model chooses among tasks. It never supplies a place, a date, a figure or a product.
"""
