/** What Kubernetes' types and resources look like, as data, and the decoding and encoding that follow from it. */
package dev.kubesim.engine.apiserver.schema;
