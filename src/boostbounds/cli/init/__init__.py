"""`boostbounds init`: write a config.yaml to start from."""
