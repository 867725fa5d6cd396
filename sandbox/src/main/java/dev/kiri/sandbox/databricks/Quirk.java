package dev.kiri.sandbox.databricks;

/**
 * Ways in which a workspace may differ from the default, mostly where no source says which holds.
 */
public enum Quirk {
  /**
   * Every list starts with a page that holds only a token. Not for an admin, since tests read as
   * one through the SDK, which stops at such a page.
   */
  EMPTY_PAGES,
  /** Creating what exists is a 400, not a 409. */
  DUPLICATE_IS_400,
  /** What does not exist is a 400 with RESOURCE_DOES_NOT_EXIST, not a 404. */
  MISSING_IS_400,
  /** An expired token is a 403, not a 401. */
  EXPIRED_TOKEN_IS_403,
  /** Variables in a statement are left alone, where by default they vanish before it is parsed. */
  NO_VARIABLE_SUBSTITUTION,
  NO_EXTERNAL_LINKS,
  /** UNSET TAGS fails on a key that is not there. */
  UNSETTING_A_MISSING_TAG_FAILS,

  /** The tags API can address a column with a dot in its name. */
  DOTTED_COLUMNS_IN_TAGS_API,
  /** Foreign tables and metric views take no comments. */
  NO_COMMENTS_ON_RARE_KINDS,
  /** A relationship's columns cannot be patched. */
  NO_LINEAGE_COLUMN_UPDATES,
  NO_LINEAGE_INTO_VIEWS,
  /** ALTER COLUMN takes one column, as below Databricks Runtime 16.3. */
  NO_COLUMN_LISTS,
  /** COMMENT ON COLUMN is a syntax error, as below Databricks Runtime 16.1. */
  NO_COMMENT_ON_COLUMN,
  /** The workspace has no API for mask and row-filter policies. */
  NO_POLICY_API,
  /** Listing the account's principals is a 403 for anyone else. */
  GROUPS_FOR_ADMINS_ONLY,
  /** Anyone else is shown each group as if it had no members. */
  MEMBERS_FOR_ADMINS_ONLY
}
