/** The immutable JSON tree, its text forms, and the typed views through which objects are read. */
package dev.kubesim.engine.model;
