"""The methods of `LncGraph`, one topic a module."""
