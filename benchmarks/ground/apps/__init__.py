"""One module an app. Each names its `App` as `APP`."""
