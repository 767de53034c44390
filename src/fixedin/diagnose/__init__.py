"""`diagnose`: which version problem a log shows, and what to install."""
