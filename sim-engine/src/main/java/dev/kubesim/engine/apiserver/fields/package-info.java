/** Who owns which field: {@code metadata.managedFields}, and server-side apply. */
package dev.kubesim.engine.apiserver.fields;
