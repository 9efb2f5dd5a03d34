"""Users' files and arrays to a Dataset."""
