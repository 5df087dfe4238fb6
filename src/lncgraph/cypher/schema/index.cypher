// Lets analysts look nodes up by name.
CREATE INDEX IF NOT EXISTS FOR (n:__LABEL__) ON (n.__PROPERTY__)
