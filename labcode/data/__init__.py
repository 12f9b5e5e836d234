"""The bundled data sets, simulated data, and the reader of a student's own table."""
