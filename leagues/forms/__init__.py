"""The forms on league pages. They check types only, and the services check sense."""
