/** CustomResourceDefinitions, and the pruning, defaults and validation that they give their objects. */
package dev.kubesim.engine.apiserver.custom;
