/** Label and field selectors in their text form, with Kubernetes' words for what is wrong with one. */
package dev.kubesim.engine.apiserver.selection;
