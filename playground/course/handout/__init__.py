"""Making the students' copy of a worksheet or of the course."""
