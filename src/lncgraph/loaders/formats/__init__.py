"""What each publisher's files look like. In a layout, a role that starts with `_` only serves to filter."""
