-- The tables in format 2, for the toy server and a caller whose id is 3,000 times "é". Every later release must open them: never edit this.
create table pilotage_format (version integer not null);
create table pilotage_runs (
  owner text not null,
  run_id text not null,
  key text,
  fetchable boolean not null,
  request text not null,
  record text,
  alive_until timestamptz not null,
  expires_at timestamptz not null,
  primary key (owner, run_id),
  unique (owner, key)
);
create index on pilotage_runs (expires_at);
create table pilotage_promotions (
  owner text not null,
  language text not null,
  ref text not null,
  digest text not null,
  body text not null,
  drifted_on text,
  primary key (owner, language, ref)
);
insert into pilotage_format values (2);
insert into pilotage_promotions values ('0f60d3f3455bb2f9adbcafc4df23a61d9d8af7c9ce201efd1c7a354f9ef9c6ca', 'toy/1', '"mine"', 'e08ad86aa54b78429f64aa57ee0a7f17', '{"source":["wipe"],"entry":{"id":"mine","kind":"saved","name":"Mine","input_schema":{"type":"object"},"risk":"risky","risk_hints":{"readOnly":false,"destructive":true,"openWorld":false}},"baseline":[["wipe","e6ba302fe167dd9453dc055b3aa5bc9b"]]}', NULL);
insert into pilotage_promotions values ('0f60d3f3455bb2f9adbcafc4df23a61d9d8af7c9ce201efd1c7a354f9ef9c6ca', 'toy/1', '"mine_v2"', 'fdfb4c9d14b08b03e6a9cef57a077148', '{"source":["read"],"entry":{"id":"mine_v2","kind":"saved","name":"Mine","input_schema":{"type":"object"},"risk":"risky","risk_hints":{"readOnly":false,"destructive":true,"openWorld":false}},"baseline":[["read","1e974d2091fb1ee266274d4ce877cff3"]]}', '"read"');
insert into pilotage_runs values ('0f60d3f3455bb2f9adbcafc4df23a61d9d8af7c9ce201efd1c7a354f9ef9c6ca', '"run_000000000001"', '90fc64195972fafd281e48fad08e7211', true, '{"identity":"6ff437ff5f7ca731867c7f445291b89d","level":"full"}', '{"run_id":"run_000000000001","outcome":{"ok":true,"status":"success","error":null},"output":1,"trace":{"run_id":"run_000000000001","level":"full","steps":[{"id":"op0","calls":"read","input":0,"output":"read","outcome":{"ok":true,"status":"success","error":null}}]}}', '2026-01-01 00:00:00+00', '2999-01-01 00:00:00+00');
insert into pilotage_runs values ('0f60d3f3455bb2f9adbcafc4df23a61d9d8af7c9ce201efd1c7a354f9ef9c6ca', '"run_000000000002"', '6f05504f2f99b70fca1854b82ac1e3d9', true, '{"identity":"6ff437ff5f7ca731867c7f445291b89d","level":"full"}', NULL, '-infinity', 'infinity');
