/** What clients of the API server see: requests, answers, errors, changes, and the typed in-process {@code Api}. */
package dev.kubesim.engine.apiserver;
