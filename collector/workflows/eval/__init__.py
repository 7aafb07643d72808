"""`eval`: scoring the model's roles on labelled cases."""
