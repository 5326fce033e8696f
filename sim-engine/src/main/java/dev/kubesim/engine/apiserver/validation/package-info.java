/** What the rules of all kinds are written with: a cursor over an object, text formats, metadata and selectors. */
package dev.kubesim.engine.apiserver.validation;
