"""Kills and freezes the packaged service under load, and checks that nothing it answered is lost."""
