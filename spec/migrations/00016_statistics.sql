-- +goose Up

-- No plan depends on what these columns hold, and sorting samples of them is most of the cost of ANALYZE.
ALTER TABLE notes ALTER body SET STATISTICS 0, ALTER folders SET STATISTICS 0,
    ALTER links SET STATISTICS 0, ALTER aliases SET STATISTICS 0;
ALTER TABLE change_records ALTER fields SET STATISTICS 0, ALTER undoes SET STATISTICS 0;
ALTER TABLE search_documents ALTER terms SET STATISTICS 0;
ALTER TABLE search_updates ALTER lost SET STATISTICS 0, ALTER gained SET STATISTICS 0;
ALTER TABLE search_blocks ALTER postings SET STATISTICS 0;
