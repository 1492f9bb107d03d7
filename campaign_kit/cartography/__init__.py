"""Making a `Layout` from a picture, from shapes, or from what borders what. It opens no campaign."""
