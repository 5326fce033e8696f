/** The program {@code kustomize}. It builds as kubectl does, and also writes kustomization files. */
package dev.kubesim.engine.program.kustomize;
