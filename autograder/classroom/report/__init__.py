"""report.html: the class, each student's page, and the staff's desk."""
