-- Private alerts and Private boards become one setting, which is on for whoever had either.
UPDATE players SET preferences = '{"private_calls":true,' || SUBSTR(preferences, 2), revision = revision + 1
WHERE preferences LIKE '%"private_alerts":true%' OR preferences LIKE '%"private_boards":true%';
