"""`svmlab demo`: a made-up term."""
