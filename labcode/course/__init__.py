"""Running the course: the command line, work folder, student copies, export and marking."""
