/** The part of the Unity Catalog REST API that the open-source server and Databricks share. */
@NullMarked
package dev.kiri.targets.rest;

import org.jspecify.annotations.NullMarked;
