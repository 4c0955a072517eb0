life -g 1 --no-stats
