"""What every app needs, and no app owns. It has no models."""
