life -g 3 --no-stats
