"""Readers of the arguments that need no types of data. Commands hold them, and data holds some, such as selectors."""
