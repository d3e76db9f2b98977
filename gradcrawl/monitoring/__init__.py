"""How a crawl is watched and told of: alarms, progress, logs and failures."""
