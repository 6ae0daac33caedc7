-- Run once, on an empty server. Each database belongs to a plain role, and no other may open it.
\getenv fieldnote_password DATABASE_PASSWORD
\getenv hindsight_password HINDSIGHT_DATABASE_PASSWORD

CREATE ROLE fieldnote LOGIN PASSWORD :'fieldnote_password';
CREATE DATABASE fieldnote OWNER fieldnote;
CREATE ROLE hindsight LOGIN PASSWORD :'hindsight_password';
CREATE DATABASE hindsight OWNER hindsight;
REVOKE ALL ON DATABASE fieldnote, hindsight FROM PUBLIC;

\connect hindsight
CREATE EXTENSION vector;
