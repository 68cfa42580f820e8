"""What every worker can be asked to do. Each module here is loaded before the first fork."""
