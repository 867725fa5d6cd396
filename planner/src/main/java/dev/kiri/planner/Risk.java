package dev.kiri.planner;

/** Why a change needs a person's consent. */
public enum Risk {
  /** Masks and access policies that hang on the tag may stop applying. */
  LOOSENS,
  /** Something that kiri did not write is lost. */
  OVERWRITES
}
