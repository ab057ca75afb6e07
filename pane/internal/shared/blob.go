package shared

import (
	"errors"
	"os"
)

const blobHeader = 8 // its length, since a system may round an object's size up

// NewBlob returns an object that holds data.
func NewBlob(data []byte) (*os.File, error) {
	file, memory, err := create(blobHeader + len(data))
	if err != nil {
		return nil, err
	}
	defer unmap(memory)
	counter(memory, 0).Store(int64(len(data)))
	copy(memory[blobHeader:], data)
	return file, nil
}

// ReadBlob passes an object's data to use, which must not keep it.
func ReadBlob(file *os.File, use func(data []byte) error) error {
	memory, err := mapWhole(file)
	if err != nil {
		return err
	}
	defer unmap(memory)
	data, err := counted(memory, blobHeader)
	if err != nil {
		return err
	}
	return use(data)
}

// counted returns as many bytes after the header as the first counter says.
func counted(memory []byte, header int) ([]byte, error) {
	if len(memory) < header || uint64(counter(memory, 0).Load()) > uint64(len(memory)-header) {
		return nil, errors.New("it is cut short")
	}
	return memory[header:][:counter(memory, 0).Load()], nil
}
