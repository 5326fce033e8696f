/** The rules of persistent volumes, their claims and their classes. */
package dev.kubesim.engine.apiserver.kinds.storage;
