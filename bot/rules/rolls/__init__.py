"""d20 rolls: gathering one, recording its faces, and the rolls that cost no action."""
