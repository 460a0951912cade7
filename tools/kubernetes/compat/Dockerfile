# Build this in the directory that you gave to `cudashim compat install --prefix`.
FROM localhost/cudashim:@PROJECT_VERSION@
COPY share/ /opt/cudashim/share/
