/** The rules of the kinds that limit, rank, protect and scale Pods. */
package dev.kubesim.engine.apiserver.kinds.policy;
