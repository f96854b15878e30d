"""What binders record in the objects that they make. One file a binder."""
