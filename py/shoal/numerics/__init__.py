"""Array routines, with signatures close to SciPy's."""
