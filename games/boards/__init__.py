"""Maps and fields as pictures, on a screen or on paper."""
