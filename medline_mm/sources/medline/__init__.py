"""Reading MEDLINE's formats."""
